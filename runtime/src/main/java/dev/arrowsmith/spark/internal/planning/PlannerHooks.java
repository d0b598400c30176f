package dev.arrowsmith.spark.internal.planning;

import dev.arrowsmith.spark.internal.catalyst.Scala;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkStrategy;

/**
 * Adds our optimizer rule and strategy to a session. They go in its experimental methods, which a
 * running session accepts, which its clones inherit, and whose rules run after Spark's own.
 */
public final class PlannerHooks {
  private PlannerHooks() {}

  /** May be repeated. */
  public static void install(SparkSession session) {
    addRule(session, ProjectCalls.INSTANCE);
    addStrategy(session, KernelStrategy.INSTANCE);
  }

  public static synchronized void addRule(SparkSession session, Rule<LogicalPlan> rule) {
    ExperimentalMethods methods = session.experimental();
    if (!methods.extraOptimizations().contains(rule)) {
      methods.extraOptimizations_$eq(Scala.append(methods.extraOptimizations(), rule));
    }
  }

  public static synchronized void addStrategy(SparkSession session, SparkStrategy strategy) {
    ExperimentalMethods methods = session.experimental();
    if (!methods.extraStrategies().contains(strategy)) {
      methods.extraStrategies_$eq(Scala.append(methods.extraStrategies(), strategy));
    }
  }
}
