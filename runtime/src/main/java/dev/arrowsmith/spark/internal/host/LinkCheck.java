package dev.arrowsmith.spark.internal.host;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.xbean.asm9.ClassReader;

/** Reads our own class files, and looks for a Spark method that they call and that is not there. */
final class LinkCheck {
  private static final String OURS = "dev/arrowsmith/spark/";
  private static final String SPARK = "org/apache/spark/";
  // Tags of a class file's constant pool.
  private static final int CLASS = 7;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private final Deque<String> unread;
  private final Set<String> seen = new HashSet<>();
  private final Map<String, Set<String>> callsByOwner = new TreeMap<>();

  private LinkCheck(List<String> roots) {
    this.unread = new ArrayDeque<>(roots);
  }

  /** Follows the classes that {@code roots} reach, and names the first thing that is missing. */
  static Optional<String> firstMissing(String... roots) {
    LinkCheck check = new LinkCheck(List.of(roots));
    while (!check.unread.isEmpty()) {
      check.read(check.unread.pop());
    }
    return check.callsByOwner.entrySet().stream()
        .flatMap(calls -> missing(calls.getKey().replace('/', '.'), calls.getValue()).stream())
        .findFirst();
  }

  private void read(String className) {
    ClassReader file;
    try (InputStream in = LinkCheck.class.getResourceAsStream("/" + className + ".class")) {
      if (in == null) {
        return;
      }
      file = new ClassReader(in.readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    char[] buffer = new char[file.getMaxStringLength()];
    for (int item = 1; item < file.getItemCount(); item++) {
      int at = file.getItem(item);
      int tag = at == 0 ? 0 : file.readByte(at - 1);
      if (tag == CLASS) {
        String named = file.readUTF8(at, buffer);
        if (named.startsWith(OURS) && seen.add(named)) {
          unread.push(named);
        }
      } else if ((tag == METHOD || tag == INTERFACE_METHOD)
          && file.readClass(at, buffer).startsWith(SPARK)) {
        int nameAndType = file.getItem(file.readUnsignedShort(at + 2));
        callsByOwner
            .computeIfAbsent(file.readClass(at, buffer), owner -> new TreeSet<>())
            .add(file.readUTF8(nameAndType, buffer) + file.readUTF8(nameAndType + 2, buffer));
      }
    }
  }

  private static Optional<String> missing(String ownerName, Set<String> calls) {
    ClassLoader loader = LinkCheck.class.getClassLoader();
    for (String call : calls) {
      String name = call.substring(0, call.indexOf('('));
      try {
        Class<?> owner = Class.forName(ownerName, false, loader);
        MethodType type =
            MethodType.fromMethodDescriptorString(call.substring(name.length()), loader);
        if (!links(owner, name, type)) {
          return Optional.of(ownerName + "." + name + type);
        }
      } catch (ClassNotFoundException | TypeNotPresentException | LinkageError absent) {
        return Optional.of(ownerName + "." + name + " (" + absent + ")");
      }
    }
    return Optional.empty();
  }

  /** Resolves one method as the JVM does, which spares loading the types of all the others. */
  private static boolean links(Class<?> owner, String name, MethodType type) {
    try {
      if (name.equals("<init>")) {
        MethodHandles.lookup().findConstructor(owner, type);
      } else {
        MethodHandles.lookup().findVirtual(owner, name, type);
      }
      return true;
    } catch (IllegalAccessException staticOrProtected) {
      return true;
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }
}
