package dev.arrowsmith.spark.internal.registry;

import dev.arrowsmith.spark.internal.aggregate.AggregateRules;
import dev.arrowsmith.spark.internal.catalyst.Scala;
import dev.arrowsmith.spark.internal.catalyst.Settings;
import dev.arrowsmith.spark.internal.table.LateralCalls;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import scala.collection.immutable.Seq;

/** Adds our rules to a session's analyzer, whether or not we were loaded as an extension. */
final class AnalyzerHooks {
  private static final org.slf4j.Logger LOG =
      org.slf4j.LoggerFactory.getLogger(AnalyzerHooks.class);
  private static final List<Rule<LogicalPlan>> BEFORE_RESOLUTION = List.of(AdoptAdapters.INSTANCE);
  private static final List<Rule<LogicalPlan>> AFTER_RESOLUTION =
      List.of(LateralCalls.INSTANCE, AggregateRules.INSTANCE);

  private static final Set<SparkSessionExtensions> EXTENDED =
      Collections.newSetFromMap(new WeakHashMap<>());

  private AnalyzerHooks() {}

  /** For analyzers that are yet to be built. May be repeated. */
  static synchronized void extend(SparkSessionExtensions extensions) {
    if (EXTENDED.add(extensions)) {
      BEFORE_RESOLUTION.forEach(rule -> extensions.injectHintResolutionRule(session -> rule));
      AFTER_RESOLUTION.forEach(rule -> extensions.injectPostHocResolutionRule(session -> rule));
    }
  }

  /** For a running session and its later clones. May be repeated. */
  static void install(SparkSession session) {
    Settings.noteWhereRuntimeIs(session);
    extend(session.extensions());
    Analyzer analyzer = session.sessionState().analyzer();
    add(analyzer, "hintResolutionRules", analyzer::hintResolutionRules, BEFORE_RESOLUTION);
    add(analyzer, "postHocResolutionRules", analyzer::postHocResolutionRules, AFTER_RESOLUTION);
  }

  /** Spark has no way to extend a built analyzer, but reads these lists anew for each query. */
  private static synchronized void add(
      Analyzer analyzer,
      String fieldName,
      Supplier<Seq<Rule<LogicalPlan>>> present,
      List<Rule<LogicalPlan>> rules) {
    try {
      for (Rule<LogicalPlan> rule : rules) {
        if (!present.get().contains(rule)) {
          Field field = analyzer.getClass().getDeclaredField(fieldName);
          field.setAccessible(true);
          field.set(analyzer, Scala.append(present.get(), rule));
        }
      }
    } catch (ReflectiveOperationException otherAnalyzer) {
      LOG.warn(
          "Some Arrowsmith calls will be slower in this session. Put the jar on the class path at start-up.",
          otherAnalyzer);
    }
  }
}
