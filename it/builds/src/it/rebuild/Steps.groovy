// The closure at index N checks the Nth build, and edits the sources for the next.
def Edits = new GroovyClassLoader().parseClass(new File(checkout, 'it/builds/src/it/Edits.groovy'))
def edits = Edits.newInstance(sources: new File(basedir, 'src/main/java/com/acme'))
def withGoal = ['goal', 'default-compiler', 'partial-compile', 'goal-and-paths']
def all = withGoal + 'paths'

def outputs = { module ->
  ['classes', 'generated-sources/arrowsmith', 'generated-sources/annotations']
      .collect { new File(basedir, "$module/target/$it") }
}
def times = { all.collectMany { module ->
  Edits.survey(outputs(module)) { it.lastModified() }.collect { "$module $it" }
}.join('\n') }
def timesFile = new File(basedir, 'times.txt')

def expectCleanResult = { List modules, List functions ->
  assert Edits.functionsIn(outputs('from-scratch')[0]) == functions.sort()
  modules.each { Edits.assertSame(it, Edits.survey(outputs(it)), Edits.survey(outputs('from-scratch'))) }
}
def expectFailure = { List modules, String message ->
  def log = new File(basedir, 'step.log').text
  modules.each { module ->
    assert log.split('Failed to execute goal').any { it.contains("on project $module:") && it.contains(message) } : "$module\n$log"
  }
}
def leaveFilesOfAnotherProcessorVersion = {
  withGoal.each { module ->
    def (classes, sources) = outputs(module)
    new File(sources, 'com/acme/UntouchedArrow.java') << '// other code\n'
    new File(classes, 'com/acme/UntouchedArrow$OtherKernel.class').bytes = new byte[0]
    new File(classes, 'META-INF/arrowsmith/com.acme.Untouched.properties').text = 'version=0\n'
  }
}
def changed = ['kept', 'added', 'new_name', 'retyped', 'moved', 'untouched', 'same_pair']

def steps = [
  { edits.start() },
  {
    expectCleanResult(all, ['kept', 'deleted', 'old_name', 'retyped', 'moved', 'gone', 'untouched', 'same_pair'])
    timesFile.text = times()
  },
  {
    def rewritten = times().readLines() - timesFile.readLines()
    assert rewritten.empty
    edits.changeFunctionsAndARecord()
  },
  {
    expectCleanResult(all, changed)
    edits.breakAFunction()
  },
  {
    expectFailure(all, '@Nullable')
    edits.repairItButRepeatAName()
  },
  {
    expectFailure(all, 'untouched')
    edits.repairTheName()
    edits.changeAConverter()
    leaveFilesOfAnotherProcessorVersion()
  },
  { expectCleanResult(all, changed) },
  {
    // Only an option has changed, which the compiler plugin alone would not notice.
    expectCleanResult(withGoal, [])
    assert new File(outputs('goal')[0], 'com/acme/EditedArrow.class').exists()
    edits.removeEveryAnnotation()
  },
  { expectCleanResult(all, []) },
]
steps.collect { step -> step >> { new File(basedir, 'from-scratch/target').deleteDir() } }
