// The buttons above an army's cards.

document.querySelector("nav button")?.addEventListener("click", () => print());

// The link leads to the plain builder, but the army may have come from an army book's.
document.querySelector("nav a")?.addEventListener("click", (event) => {
  if (!document.referrer.startsWith(`${location.origin}/`) || history.length < 2) return;
  event.preventDefault();
  history.back();
});
