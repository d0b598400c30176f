SELECT name, bmi(kg, m) AS bmi FROM people;
