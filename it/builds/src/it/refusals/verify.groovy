def failures = new File(basedir, 'build.log').text.split('Failed to execute goal')
[
  'no-descriptor'    : ['com.acme.Library in', 'has functions but no descriptor', 'Add the generate goal'],
  'stale-descriptor' : ['The descriptor of com.acme.Deleted', 'is stale', 'mvn clean package'],
  'shade-moves-arrow': ['The relocation org.apache.arrow in maven-shade-plugin', 'Remove the relocation'],
  'moved-arrow'      : ['org.apache.arrow relocated to com.acme.arrow', 'Remove that relocation'],
  'same-name'        : ['inc is defined by com.acme.Rival and by com.acme.Library', 'name = '],
  'same-class'       : ['both have a class com.acme.Library, with different functions', 'Rename one class'],
  'built-in-name'    : ['built-in functions with these names: upper (com.acme.Shouting.upper)', 'name = '],
  'false-pure'       : ['age is declared PURE', 'age(1L) gives', 'Declare it VOLATILE'],
].each { module, phrases ->
  def failure = failures.find { it.contains("on project $module:") }
  assert failure != null : "$module did not fail"
  phrases.each { assert failure.contains(it) }
  assert !new File(basedir, "$module/target").list().any { it.endsWith('-spark.jar') || it.endsWith('.whl') }
}
true
