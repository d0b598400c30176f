package dev.arrowsmith.spark.internal.catalyst;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets a thread compile code that names classes from a session's added jars. Spark compiles
 * subqueries on pooled threads, which keep the class loader of whichever query started them.
 */
final class AddedJarsLoader extends ClassLoader {
  private final List<ClassLoader> added;

  private AddedJarsLoader(@Nullable ClassLoader own, List<ClassLoader> added) {
    super(own);
    this.added = added;
  }

  /** Extends this thread's class loader, unless it can load a class named like {@code type}. */
  static void reveal(Class<?> type) {
    Thread thread = Thread.currentThread();
    ClassLoader current = thread.getContextClassLoader();
    if (current == null || load(current, type.getName()).isPresent()) {
      return;
    }
    ClassLoader own = current instanceof AddedJarsLoader ? current.getParent() : current;
    Sessions.current()
        .map(session -> new AddedJarsLoader(own, Sessions.classLoaders(session, own)))
        .ifPresent(thread::setContextClassLoader);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    return added.stream()
        .flatMap(loader -> load(loader, name).stream())
        .findFirst()
        .orElseThrow(() -> new ClassNotFoundException(name));
  }

  private static Optional<Class<?>> load(ClassLoader loader, String name) {
    try {
      return Optional.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }
}
