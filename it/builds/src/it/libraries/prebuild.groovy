// my-udfs is made of the Java in the migration guide, whose Python the tests then run on its wheel.
def imports = ['dev.arrowsmith', 'dev.arrowsmith.runtime', 'java.util', 'java.util.function', 'java.util.regex',
               'java.util.stream', 'org.apache.arrow.vector', 'org.jspecify.annotations', 'org.apache.spark.sql.api.java']
def sources = new File(basedir, 'my-udfs/src/main/java/com/acme/guide')
sources.mkdirs()
(new File(checkout, 'docs/migrating.md').getText('UTF-8') =~ /(?s)```java\n(.*?)```/).each { all, block ->
  def declaration = block =~ /(?m)^(?:public |final )*class (\w+)/
  if (declaration.find()) {
    new File(sources, declaration.group(1) + '.java')
        .setText('package com.acme.guide;\n' + imports.collect { "import ${it}.*;\n" }.join() + block, 'UTF-8')
  }
}
true
