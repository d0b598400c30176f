package dev.arrowsmith.it.differential;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;

/**
 * Counts the rows that one query gives to each function while it runs, in tasks and in the threads
 * that build broadcasts. These carry the tally's name, since those of a failed or replanned query
 * may still run during the next.
 */
final class Tally implements AutoCloseable {
  private static final String PROPERTY = "fuzz.tally";
  private static final Set<Tally> OPEN = new CopyOnWriteArraySet<>();

  private final String name = UUID.randomUUID().toString();
  private final Map<String, Integer> rows = new ConcurrentHashMap<>();
  private final Thread planner = Thread.currentThread();
  private final SparkContext context;

  Tally(SparkContext context) {
    this.context = context;
    OPEN.add(this);
    context.setLocalProperty(PROPERTY, name);
  }

  static void count(String function, int rows) {
    TaskContext task = TaskContext.get();
    for (Tally tally : OPEN) {
      String name =
          task == null ? tally.context.getLocalProperty(PROPERTY) : task.getLocalProperty(PROPERTY);
      if (tally.name.equals(name) && Thread.currentThread() != tally.planner) {
        tally.rows.merge(function, rows, Integer::sum);
      }
    }
  }

  Map<String, Integer> rowsByFunction() {
    return new TreeMap<>(rows);
  }

  @Override
  public void close() {
    context.setLocalProperty(PROPERTY, null);
    OPEN.remove(this);
  }
}
