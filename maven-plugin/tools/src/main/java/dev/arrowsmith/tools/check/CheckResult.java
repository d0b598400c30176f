package dev.arrowsmith.tools.check;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.spark.sql.Row;

/**
 * What the check of one function found.
 *
 * @param summary a few words for the table
 * @param details a sentence that lacks only its subject, and the evidence; empty if all is well
 */
record CheckResult(boolean failed, int inputs, String summary, String details) {
  private static final int SHOWN_EXCEPTIONS = 3;
  private static final String NOT_CHECKED = "NOT CHECKED";

  boolean checked() {
    return !summary.equals(NOT_CHECKED);
  }

  static CheckResult failed(int inputs, String summary, String details) {
    return new CheckResult(true, inputs, "FAILED: " + summary, details);
  }

  static CheckResult failed(int inputs, Fault fault, Difference<?> smallest) {
    return failed(
        inputs,
        fault.summary,
        fault.statement + " Smallest input:\n" + smallest.evidence().indent(4) + "  " + fault.fix);
  }

  static CheckResult unchecked(int inputs, String reason) {
    return new CheckResult(
        false, inputs, NOT_CHECKED, reason.strip() + "\n  Give it arguments with <samples>.");
  }

  /**
   * @param thrown a line for each input on which the method threw, however it was run
   * @param answered the rows on which it did not; one with a NULL may never have reached it
   */
  static CheckResult passed(int inputs, String remark, List<String> thrown, List<Row> answered) {
    if (thrown.isEmpty()) {
      return new CheckResult(false, inputs, "ok" + remark, "");
    }
    String examples = thrown.stream().limit(SHOWN_EXCEPTIONS).collect(joining("\n")).indent(4);
    if (answered.stream().allMatch(Row::anyNull)) {
      return unchecked(inputs, "throws on every made-up value, such as:\n" + examples);
    }
    return new CheckResult(
        false,
        inputs,
        "ok" + remark + "; throws on " + thrown.size(),
        "throws on %d of %d inputs, in every mode alike:\n%s"
            .formatted(thrown.size(), inputs, examples.stripTrailing()));
  }
}
