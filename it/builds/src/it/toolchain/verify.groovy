assert new File(basedir, 'target/functions.md').text.contains('first_word(text STRING) -> STRING')
true
