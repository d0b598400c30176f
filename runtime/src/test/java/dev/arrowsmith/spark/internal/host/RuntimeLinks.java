package dev.arrowsmith.spark.internal.host;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Type;

/**
 * What the runtime links of Spark, found in another way than the link check does: from the constant
 * pool of every compiled class, and by reflection.
 */
final class RuntimeLinks {
  // Tags of a constant pool. Those of methods lie between the last two.
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;

  final Set<String> classes = new TreeSet<>();
  final Set<String> members = new TreeSet<>();
  final Set<String> overrides = new TreeSet<>();

  RuntimeLinks() throws Exception {
    Path root = Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        readPool(reader);
        addOverrides(load(reader.getClassName()));
      }
    }
    // The compiler has copied a constant out of this class, and nothing links to it.
    classes.remove("org.apache.spark.unsafe.array.ByteArrayMethods");
  }

  static boolean isSparks(String name) {
    return name.matches("(org.apache.spark|scala|org.json4s)[./].*");
  }

  private void readPool(ClassReader file) throws ClassNotFoundException {
    char[] buffer = new char[file.getMaxStringLength()];
    for (int item = 1; item < file.getItemCount(); item++) {
      int at = file.getItem(item);
      int tag = at == 0 ? 0 : file.readByte(at - 1);
      if (tag == CLASS && isSparks(file.readUTF8(at, buffer))) {
        classes.add(file.readUTF8(at, buffer).replace('/', '.'));
      } else if (tag >= FIELD && tag <= INTERFACE_METHOD) {
        int nameAndType = file.getItem(file.readUnsignedShort(at + 2));
        addMember(
            load(file.readClass(at, buffer)),
            file.readUTF8(nameAndType, buffer),
            file.readUTF8(nameAndType + 2, buffer));
      }
    }
  }

  /** Leaves out a member that the JDK or we declare too, since it would link without Spark's. */
  private void addMember(Class<?> owner, String name, String descriptor) {
    if (supertypes(owner).noneMatch(type -> isSparks(type.getName()))) {
      return;
    }
    boolean isOurs =
        name.equals("<init>")
            ? !isSparks(owner.getName())
            : supertypes(owner)
                .anyMatch(type -> !isSparks(type.getName()) && declares(type, name, descriptor));
    if (!isOurs) {
      members.add(owner.getName() + "." + new Hierarchy.Member(name, descriptor));
    }
  }

  private void addOverrides(Class<?> type) {
    for (Method method : type.getDeclaredMethods()) {
      String name = method.getName();
      String descriptor = Type.getMethodDescriptor(method);
      if ((method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0
          && !declares(Object.class, name, descriptor)
          && supertypes(type)
              .anyMatch(s -> isSparks(s.getName()) && declares(s, name, descriptor))) {
        overrides.add(type.getName() + "." + new Hierarchy.Member(name, descriptor));
      }
    }
  }

  private static boolean declares(Class<?> type, String name, String descriptor) {
    return Stream.of(type.getDeclaredFields())
            .anyMatch(field -> field.getName().equals(name) && !descriptor.startsWith("("))
        || Stream.of(type.getDeclaredMethods())
            .anyMatch(
                m -> m.getName().equals(name) && Type.getMethodDescriptor(m).equals(descriptor));
  }

  private static Stream<Class<?>> supertypes(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(
            Stream.ofNullable(type.isInterface() ? Object.class : type.getSuperclass()),
            Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(RuntimeLinks::supertypes)).distinct();
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, Host.class.getClassLoader());
  }
}
