"""A real table. The miniatures are the truth, so the players answer the rules' questions and carry out the orders."""
