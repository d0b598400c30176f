package dev.arrowsmith.spark;

import dev.arrowsmith.spark.internal.session.Registration;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Gives each session the functions on its class path. Spark finds this class as a service, so it
 * need not be named in {@code spark.sql.extensions}.
 */
public final class ArrowsmithExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    Registration.extend(extensions);
    return BoxedUnit.UNIT;
  }
}
