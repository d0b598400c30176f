package dev.arrowsmith.purity.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.ClassNode;
import org.jspecify.annotations.Nullable;

/** Reads the class files of users and libraries, and resolves names as the JVM would. */
public final class ClassFiles {
  private record Parsed(ClassNode node, Map<String, Body> bodies) {}

  private final Map<Class<?>, Parsed> parsed = new HashMap<>();

  /** Whether the class is judged by name, from a list of methods, and not from its bytecode. */
  public static boolean isPlatform(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return type.isArray()
        || loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || ValueTypes.isUtf8View(type);
  }

  /** Whether two classes have one author. A bundle holds libraries too, hence the package test. */
  public static boolean sameOrigin(Class<?> a, Class<?> b) {
    return organization(a).equals(organization(b))
        && Objects.equals(
            a.getProtectionDomain().getCodeSource(), b.getProtectionDomain().getCodeSource());
  }

  /** The first part of the package's name, or the first two if it starts like a domain. */
  private static List<String> organization(Class<?> type) {
    String[] parts = type.getPackageName().split("\\.", -1);
    return Arrays.stream(parts)
        .limit(parts[0].matches("com|org|net|edu|gov|dev|..") ? 2 : 1)
        .toList();
  }

  public static String nameOf(Class<?> type) {
    return type.isArray()
        ? nameOf(type.getComponentType()) + "[]"
        : type.getName().substring(type.getName().lastIndexOf('.') + 1);
  }

  public static String nameOf(Field field) {
    return nameOf(field.getDeclaringClass()) + "." + field.getName();
  }

  /** The type and all above it; classes come before interfaces, nearest first. */
  public static Set<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      found.add(at);
    }
    for (int i = 0; i < found.size(); i++) {
      found.addAll(List.of(found.get(i).getInterfaces()));
    }
    return new LinkedHashSet<>(found);
  }

  public Collection<Body> bodies(Class<?> type) {
    return parse(type).bodies().values();
  }

  @Nullable Body declared(Class<?> type, String name, String descriptor) {
    return isPlatform(type) ? null : parse(type).bodies().get(name + descriptor);
  }

  public Body body(Class<?> type, String name, String descriptor) {
    Body body = declared(type, name, descriptor);
    if (body == null) {
      throw new Unprovable("needs " + nameOf(type) + "." + name + ", which cannot be resolved");
    }
    return body;
  }

  public Body body(Method method) {
    return body(method.getDeclaringClass(), method.getName(), Type.getMethodDescriptor(method));
  }

  public Body canonicalConstructor(Class<?> record) {
    Type[] components =
        Stream.of(record.getRecordComponents())
            .map(c -> Type.getType(c.getType()))
            .toArray(Type[]::new);
    return body(record, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, components));
  }

  public @Nullable Body staticInitializer(Class<?> type) {
    return declared(type, "<clinit>", "()V");
  }

  /** The method that a class declares or inherits from a superclass outside the platform. */
  public @Nullable Body inherited(Class<?> type, String name, String descriptor) {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      Body body = declared(at, name, descriptor);
      if (body != null) {
        return body;
      }
    }
    return null;
  }

  /** The method that a call runs whatever its receiver, if there is one outside the platform. */
  public @Nullable Body onlyTarget(Invocation call) {
    Body body = inherited(call.owner(), call.name(), call.descriptor());
    return body != null && (!call.isVirtual() || body.has(Opcodes.ACC_PRIVATE)) ? body : null;
  }

  /** The methods outside the platform that a call on this class may select. */
  public List<Body> implementations(Class<?> type, String name, String descriptor) {
    List<Body> found = new ArrayList<>();
    boolean overridden = false;
    for (Class<?> supertype : supertypes(type)) {
      Body body = declared(supertype, name, descriptor);
      if (body == null
          || body.has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT)) {
        continue;
      }
      // A package-private method is not overridden from another package, so it always counts.
      if (!overridden || !body.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) {
        found.add(body);
      }
      overridden |= !supertype.isInterface();
    }
    return found;
  }

  public List<Body> implementations(Class<?> type, Method method) {
    return implementations(type, method.getName(), Type.getMethodDescriptor(method));
  }

  /** The platform class whose method a call names or inherits; null if the method has bytecode. */
  public @Nullable Class<?> platformOwner(Invocation call) {
    if (isPlatform(call.owner())) {
      return call.owner();
    }
    for (Class<?> supertype : supertypes(call.owner())) {
      if (declared(supertype, call.name(), call.descriptor()) != null) {
        return null;
      }
      if (isPlatform(supertype)
          && Stream.of(supertype.getDeclaredMethods()).anyMatch(call::names)) {
        return supertype;
      }
    }
    throw new Unprovable("calls " + call.describe() + ", which cannot be resolved");
  }

  /** The classes that can reach a private member of this one. */
  public List<Class<?>> nest(Class<?> type) {
    Class<?> host = type.getNestHost();
    List<Class<?>> nest = new ArrayList<>(List.of(host));
    List<String> members = parse(host).node().nestMembers;
    if (members != null) {
      members.forEach(member -> nest.add(load(Type.getObjectType(member), host)));
    }
    return nest;
  }

  static Class<?> load(Type type, Class<?> from) {
    if (type.getSort() < Type.ARRAY) {
      // Primitives differ in nothing that the analysis asks about.
      return int.class;
    }
    try {
      return Class.forName(type.getInternalName().replace('/', '.'), false, from.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new Unprovable("needs " + type.getClassName() + ", which cannot be loaded");
    }
  }

  static Field field(Class<?> owner, String name, String descriptor) {
    Field field = findField(owner, name, descriptor);
    if (field == null) {
      throw new Unprovable("uses " + nameOf(owner) + "." + name + ", which cannot be resolved");
    }
    return field;
  }

  private static @Nullable Field findField(Class<?> owner, String name, String descriptor) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name) && Type.getDescriptor(field.getType()).equals(descriptor)) {
        return field;
      }
    }
    for (Class<?> implemented : owner.getInterfaces()) {
      Field field = findField(implemented, name, descriptor);
      if (field != null) {
        return field;
      }
    }
    return owner.getSuperclass() == null
        ? null
        : findField(owner.getSuperclass(), name, descriptor);
  }

  private Parsed parse(Class<?> type) {
    return parsed.computeIfAbsent(type, ClassFiles::read);
  }

  private static Parsed read(Class<?> type) {
    String finding = "needs the class file of " + type.getName() + ", which ";
    ClassNode node = new ClassNode();
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      if (in == null) {
        throw new Unprovable(finding + "cannot be found");
      }
      new ClassReader(in).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new Unprovable(finding + "cannot be read: " + e.getMessage());
    }
    Map<String, Body> bodies = new LinkedHashMap<>();
    node.methods.forEach(method -> bodies.put(method.name + method.desc, new Body(type, method)));
    return new Parsed(node, bodies);
  }
}
