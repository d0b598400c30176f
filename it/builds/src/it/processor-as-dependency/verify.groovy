def log = new File(basedir, 'build.log').text
assert log.contains("Arrowsmith's processor did not run") && log.contains('annotationProcessorPaths')
assert new File(basedir, 'target/classes/com/acme/NumbersSpark.class').exists()
true
