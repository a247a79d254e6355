// The print button of an army's cards.

document.querySelector("nav button")?.addEventListener("click", () => print());
