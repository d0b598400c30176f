-- As an editor on Windows saves it.
SELECT name, bmi(kg, m) AS bmi FROM people;
