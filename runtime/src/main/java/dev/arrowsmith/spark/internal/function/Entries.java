package dev.arrowsmith.spark.internal.function;

import dev.arrowsmith.spark.internal.host.AddedBuilds;
import org.apache.spark.TaskContext;

/** Makes the generated entry objects, through which the runtime reaches users' methods. */
public final class Entries {
  private Entries() {}

  public static <T> T create(Class<T> entryClass) {
    if (TaskContext.get() != null) {
      AddedBuilds.requireOwnInTask(entryClass);
    }
    try {
      return entryClass.getConstructor().newInstance();
    } catch (ReflectiveOperationException broken) {
      throw new IllegalStateException(
          "Cannot load " + entryClass.getName() + "; rebuild its jar", broken);
    }
  }
}
