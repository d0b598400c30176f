// The invoker runs verify.N.groovy after the Nth build.
def steps = 'evaluate(new File(basedir, "Steps.groovy"))'
(1..8).each { new File(basedir, "verify.${it}.groovy").text = "${steps}[$it]()\ntrue" }
evaluate(steps)[0]()
true
