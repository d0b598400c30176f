package dev.arrowsmith.purity;

import java.lang.reflect.Method;

/** One run of the analysis: checks all the code that a function can reach. */
final class Proof {
  static final int MAX_METHODS = 2000;

  private final ClassFiles classes;
  private final Findings findings = new Findings();
  private final Reachability reachability;
  private final Method function;

  Proof(Method function, ClassFiles classes) {
    this.classes = classes;
    this.reachability = new Reachability(classes, findings);
    this.function = function;
  }

  Verdict verdict() {
    Uses uses = new Uses(classes);
    Identity identity = new Identity(classes, reachability, findings);
    Calls calls = new Calls(classes, reachability, identity, uses, findings);
    Constants constants = new Constants(classes, reachability, uses, findings);
    Instructions instructions =
        new Instructions(reachability, calls, constants, identity, findings);

    findings.attempt(
        Trail.START,
        () -> new Boundary(classes, reachability, calls, uses, findings).enter(function));
    int checked = 0;
    for (Reachability.Task task = reachability.next();
        task != null && !findings.isObstructed();
        task = reachability.next()) {
      if (++checked > MAX_METHODS) {
        findings.obstacle("reaches more than " + MAX_METHODS + " methods", Trail.START);
        break;
      }
      instructions.check(task);
    }
    if (!findings.isObstructed()) {
      findings.attempt(
          Trail.START,
          () -> InitializerCycles.check(findings.constantHolders(), classes, findings));
    }
    return findings.verdict();
  }
}
