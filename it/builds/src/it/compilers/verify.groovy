def Edits = new GroovyClassLoader().parseClass(new File(checkout, 'it/builds/src/it/Edits.groovy'))
def generated = { module ->
  def folders = ['generated-sources/annotations', 'generated-sources/arrowsmith', 'classes/META-INF']
  Edits.survey(folders.collect { new File(basedir, "$module/target/$it") }) { it.text }
}

def expected = generated('lombok-first')
assert expected.keySet().containsAll(
    ['lombok/ScalerSpark', 'lombok/TotalSpark', 'Left_InnerSpark', 'Right_InnerSpark'].collect { "com/acme/${it}.java" as String })
def struct = expected['com/acme/Left_InnerArrow.java']
assert struct.indexOf('"z"') in 0..<struct.indexOf('"a"')
def beans = expected['com/acme/lombok/BeansArrow.java']
['label', 'weightKg', 'stops', 'last', 'place', 'zipCode', 'floor'].each { assert beans.count("field(\"$it\"") == 1 }

['lombok-last', 'lombok-with-goal'].each { Edits.assertSame(it, generated(it), expected) }
Edits.assertSame('eclipse', generated('eclipse'), expected.findAll { !it.key.contains('lombok') })
true
