// The edits that the rebuild tests make, in order, under Maven and under Gradle.
class Edits {
  File sources

  private void write(String name, String members) {
    sources.mkdirs()
    new File(sources, "${name}.java").text =
        "package com.acme;\nimport dev.arrowsmith.*;\npublic class $name {\n$members\n}\n"
  }

  private void replace(String name, String from, String to) {
    def file = new File(sources, "${name}.java")
    assert file.text.contains(from)
    file.text = file.text.replace(from, to)
  }

  void start() {
    write('Edited', '''
        @ArrowUdf static long kept(long x) { return x; }
        @ArrowUdf static long deleted(long x) { return x; }
        @ArrowUdf static long oldName(long x) { return x; }
        @ArrowUdf static int retyped(int x) { return x; }
        @ArrowUdf static long moved(long x) { return x; }''')
    write('Gone', '@ArrowUdf static long gone(long x) { return x; }')
    write('Untouched', '''
        /** Its bytecode lacks this text, and on some JDKs the annotation. */
        @ArrowUdf static String untouched(@org.jspecify.annotations.Nullable String x) { return x; }''')
    write('UsesPair', '@ArrowUdf static Pair samePair(Pair pair) { return pair; }')
    replace('UsesPair', 'public class', '@SqlConverters(Links.class) public class')
    write('Links', '''
        static java.net.URI fromSql(String text) { return null; }
        static String toSql(java.net.URI link) { return null; }''')
    new File(sources, 'Pair.java').text = 'package com.acme;\npublic record Pair(int z, int a, java.net.URI link) {}\n'
  }

  void changeFunctionsAndARecord() {
    write('Edited', '''
        @ArrowUdf static long kept(long x) { return x; }
        @ArrowUdf static long added(long x) { return x; }
        @ArrowUdf static long newName(long x) { return x; }
        @ArrowUdf static String retyped(String x) { return x; }''')
    write('NewHome', '@ArrowUdf static long moved(long x) { return x; }')
    assert new File(sources, 'Gone.java').delete()
    replace('Pair', 'int a', 'String b')
  }

  void breakAFunction() {
    replace('Edited', 'kept(long x)', 'kept(Long x)')
  }

  void repairItButRepeatAName() {
    replace('Edited', 'kept(Long x)', 'kept(long x)')
    replace('Edited', 'added(', 'untouched(')
  }

  void repairTheName() {
    replace('Edited', 'untouched(', 'added(')
  }

  void changeAConverter() {
    replace('Links', 'String toSql', 'byte[] toSql')
  }

  void editOneClass() {
    replace('Edited', 'added(', 'addedAgain(')
  }

  void removeEveryAnnotation() {
    ['Edited', 'NewHome', 'Untouched', 'UsesPair'].each { replace(it, '@ArrowUdf', '') }
  }

  /** What {@code describe} says of each file under the folders, by relative path. */
  static Map survey(List<File> folders, Closure describe = { it.bytes.sha256() }) {
    def files = new TreeMap()
    folders.findAll { it.directory }.each { folder ->
      folder.eachFileRecurse(groovy.io.FileType.FILES) {
        files[folder.toPath().relativize(it.toPath()).toString()] = describe(it)
      }
    }
    files
  }

  static void assertSame(String build, Map actual, Map expected) {
    def differing = (actual.keySet() + expected.keySet()).findAll { actual[it] != expected[it] }
    assert differing.empty : "$build differs in $differing"
  }

  static List<String> functionsIn(File classes) {
    survey([new File(classes, 'META-INF/arrowsmith')]) { it.readLines() }.values().flatten()
        .findAll { it.startsWith('scalar.') }.collect { it.split('[.=]')[1] }.sort()
  }
}
