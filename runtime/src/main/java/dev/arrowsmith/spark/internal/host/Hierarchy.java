package dev.arrowsmith.spark.internal.host;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.ClassNode;

/** The members and supertypes of classes, read from their files so that none has to be loaded. */
final class Hierarchy {
  /** A field, method or constructor. */
  record Member(String name, String descriptor) {
    /** Whether two methods have one name and as many parameters. */
    boolean isLike(Member other) {
      return name.equals(other.name)
          && Type.getArgumentTypes(descriptor).length
              == Type.getArgumentTypes(other.descriptor).length;
    }

    /** As messages show it, such as {@code boxedType(DataType)String}. */
    @Override
    public String toString() {
      if (!descriptor.startsWith("(")) {
        return name;
      }
      return Stream.of(Type.getArgumentTypes(descriptor))
              .map(Member::shortName)
              .collect(Collectors.joining(",", name + "(", ")"))
          + shortName(Type.getReturnType(descriptor));
    }

    private static String shortName(Type type) {
      return type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1);
    }
  }

  /**
   * A class, with the access flags of each member that it declares.
   *
   * @param above all its supertypes; classes come before interfaces, nearest first
   */
  record Shape(String name, int access, Map<Member, Integer> members, List<Shape> above) {
    static Shape of(String name, int access, Map<Member, Integer> members, List<Shape> parents) {
      Map<String, Shape> all = new LinkedHashMap<>();
      parents.stream().flatMap(Shape::withSupertypes).forEach(each -> all.put(each.name, each));
      return new Shape(
          name,
          access,
          members,
          all.values().stream().sorted(Comparator.comparing(Shape::isInterface)).toList());
    }

    Stream<Shape> withSupertypes() {
      return Stream.concat(Stream.of(this), above.stream());
    }

    boolean isInterface() {
      return Modifier.isInterface(access);
    }

    boolean isBelow(Shape other) {
      return above.stream().anyMatch(supertype -> supertype.name.equals(other.name));
    }

    /** The flags of a member. One that is not declared here counts as private. */
    int access(Member member) {
      return members.getOrDefault(member, Modifier.PRIVATE);
    }

    boolean handsDown(Member member) {
      return member.descriptor.startsWith("(")
          && !member.name.equals("<init>")
          && (access(member) & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
    }

    /** The types whose method the JVM may select for an instance. It needs exactly one. */
    List<Shape> implementers(Member method) {
      List<Shape> declaring = withSupertypes().filter(type -> type.handsDown(method)).toList();
      Stream<Shape> nearest =
          declaring.get(0).isInterface()
              ? declaring.stream()
                  .filter(type -> declaring.stream().noneMatch(d -> d.isBelow(type)))
              : Stream.of(declaring.get(0));
      return nearest.filter(type -> !Modifier.isAbstract(type.access(method))).toList();
    }

    @Override
    public String toString() {
      return name.replace('/', '.');
    }
  }

  private final Function<String, Optional<ClassNode>> files;
  private final Map<String, Optional<Shape>> shapes = new HashMap<>();

  Hierarchy(Function<String, Optional<ClassNode>> files) {
    this.files = files;
  }

  /** Empty if the class or one of its supertypes is absent. */
  Optional<Shape> shape(String name) {
    if (!shapes.containsKey(name)) {
      shapes.put(
          name, name.startsWith("java/") ? ofJdk(name) : files.apply(name).flatMap(this::of));
    }
    return shapes.getOrDefault(name, Optional.empty());
  }

  private Optional<Shape> of(ClassNode file) {
    Map<Member, Integer> members = new HashMap<>();
    file.fields.forEach(field -> members.put(new Member(field.name, field.desc), field.access));
    file.methods.forEach(
        method -> members.put(new Member(method.name, method.desc), method.access));
    return shapesOf(Stream.concat(Stream.of(file.superName), file.interfaces.stream()))
        .map(parents -> Shape.of(file.name, file.access, members, parents));
  }

  /** The JDK's class files may be newer than Spark's ASM can read. */
  private Optional<Shape> ofJdk(String name) {
    Class<?> type;
    try {
      type = Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
    Map<Member, Integer> members = new HashMap<>();
    for (Method method : type.getDeclaredMethods()) {
      members.put(
          new Member(method.getName(), Type.getMethodDescriptor(method)), method.getModifiers());
    }
    return shapesOf(
            Stream.<Class<?>>concat(
                    Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .map(Type::getInternalName))
        .map(parents -> Shape.of(name, type.getModifiers(), members, parents));
  }

  private Optional<List<Shape>> shapesOf(Stream<String> parents) {
    List<Optional<Shape>> found = parents.map(this::shape).toList();
    return found.stream().allMatch(Optional::isPresent)
        ? Optional.of(found.stream().map(Optional::orElseThrow).toList())
        : Optional.empty();
  }
}
