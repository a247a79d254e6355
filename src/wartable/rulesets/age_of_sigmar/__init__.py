"""Age of Sigmar, first edition, with house rules for charges, initiative and leadership."""
