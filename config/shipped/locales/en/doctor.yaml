doctor:
  picture: "[Doctor] A test picture."
  button: "[Doctor] The cards above are a test. While PassTo runs, this button answers with a pop-up."
  press: Press me
pop_up:
  works: The button works.
