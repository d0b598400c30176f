package dev.arrowsmith.processor;

import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/** Checks that the options and the class path allow generated code to compile. */
final class Environment {
  static final String SPARK_OPTION = "arrowsmith.spark";
  static final String MARK_OPTION = "arrowsmith.generatedAnnotation";

  /** The latest addition to what generated code calls. */
  private static final String NEWEST_RUNTIME_CLASS = "dev.arrowsmith.runtime.spi.JavaForms";

  private Environment() {}

  static boolean wantsSpark(ProcessingEnvironment environment) {
    return !"false".equalsIgnoreCase(environment.getOptions().get(SPARK_OPTION));
  }

  /** Reports the first problem on {@code site}, and returns whether there was none. */
  static boolean check(ProcessingEnvironment environment, Element site, Reporter reporter) {
    String option = environment.getOptions().get(SPARK_OPTION);
    Elements elements = environment.getElementUtils();
    if (option != null && !option.matches("(?i)true|false")) {
      reporter.error(site, Message.BAD_OPTION, option);
    } else if (elements.getTypeElement("java.lang.Record") == null) {
      reporter.error(site, Message.JAVA_TOO_OLD);
    } else if (elements.getTypeElement("dev.arrowsmith.runtime.Utf8View") == null) {
      reporter.error(site, Message.DEPENDENCY_MISSING, "dev.arrowsmith:arrowsmith-runtime");
    } else if (elements.getTypeElement(NEWEST_RUNTIME_CLASS) == null) {
      reporter.error(site, Message.RUNTIME_TOO_OLD);
    } else if (wantsSpark(environment)
        && elements.getTypeElement("org.apache.spark.sql.Column") == null) {
      reporter.error(site, Message.SPARK_MISSING);
    } else if (elements.getTypeElement("org.apache.arrow.vector.FieldVector") == null) {
      reporter.error(site, Message.DEPENDENCY_MISSING, "org.apache.arrow:arrow-vector");
    }
    return reporter.count() == 0;
  }
}
