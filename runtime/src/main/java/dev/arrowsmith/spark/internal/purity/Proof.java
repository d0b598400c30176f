package dev.arrowsmith.spark.internal.purity;

import java.lang.reflect.Method;

/** One run of the analysis: checks all the code that a function can reach. */
final class Proof {
  static final int MAX_METHODS = 2000;

  private final ClassFiles classes = new ClassFiles();
  private final Findings findings = new Findings();
  private final Reachability reachability = new Reachability(classes, findings);
  private final Method function;

  Proof(Method function) {
    this.function = function;
  }

  Verdict verdict() {
    Uses uses = new Uses(classes);
    Identity identity = new Identity(classes, reachability, findings);
    Calls calls =
        new Calls(classes, reachability, identity, uses, findings, function.getDeclaringClass());
    Constants constants = new Constants(classes, reachability, uses, findings);
    Instructions instructions =
        new Instructions(reachability, calls, constants, identity, findings);

    findings.attempt(
        Trail.START, () -> new Boundary(classes, reachability, uses, findings).enter(function));
    int checked = 0;
    for (Reachability.Task task = reachability.next(); task != null; task = reachability.next()) {
      // After an obstacle, all that is left to find is randomness in the function's own code.
      if (findings.isObstructed()
          && (task.trail().isSetUp()
              || !ClassFiles.sameOrigin(task.body().owner(), function.getDeclaringClass()))) {
        continue;
      }
      if (++checked > MAX_METHODS) {
        findings.obstacle("reaches more than " + MAX_METHODS + " methods", Trail.START);
        break;
      }
      instructions.check(task);
    }
    return findings.verdict();
  }
}
