package dev.arrowsmith.maven.bundle;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.runtime.internal.FunctionKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What a class file says of functions: those it declares, and the methods that it calls. */
final class CompiledClass extends ClassVisitor {
  private static final Map<String, FunctionKind> KINDS =
      Map.of(
          "Ldev/arrowsmith/ArrowUdf;", FunctionKind.SCALAR,
          "Ldev/arrowsmith/ArrowUdaf;", FunctionKind.AGGREGATE,
          "Ldev/arrowsmith/ArrowUdtf;", FunctionKind.TABLE);

  /** The functions, as a descriptor's keys name them. */
  final Set<String> functions = new TreeSet<>();

  /** The annotated methods, in the form of {@link #calls}. */
  final Set<String> methods = new TreeSet<>();

  final Set<String> calls = new HashSet<>();

  /** A nested class's simple name is read only after its annotations. */
  private final List<Runnable> onClass = new ArrayList<>();

  private String name = "";
  private String simpleName = "";

  CompiledClass(byte[] bytes) {
    super(Opcodes.ASM9);
    new ClassReader(bytes).accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    onClass.forEach(Runnable::run);
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    this.name = name;
    this.simpleName = name.substring(name.lastIndexOf('/') + 1);
  }

  @Override
  public void visitInnerClass(String inner, String outer, @Nullable String simple, int access) {
    if (inner.equals(name) && simple != null) {
      simpleName = simple;
    }
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
    return nameReader(annotation, given -> onClass.add(() -> add(annotation, given, simpleName)));
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String method, String type, String signature, String[] exceptions) {
    if ((access & Opcodes.ACC_BRIDGE) != 0) {
      return null;
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        return nameReader(
            annotation,
            given -> {
              add(annotation, given, method);
              methods.add(describe(name, method, type));
            });
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String calledType, boolean onInterface) {
        calls.add(describe(owner, called, calledType));
      }

      @Override
      public void visitInvokeDynamicInsn(
          String called, String calledType, Handle bootstrap, Object... arguments) {
        for (Object argument : arguments) {
          if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
            calls.add(describe(target.getOwner(), target.getName(), target.getDesc()));
          }
        }
      }
    };
  }

  private void add(String annotation, String givenName, String javaName) {
    String sqlName =
        givenName.isEmpty() ? Names.snakeCase(javaName) : givenName.toLowerCase(Locale.ROOT);
    functions.add(KINDS.get(annotation) + "." + sqlName);
  }

  /** Passes on the {@code name} of one of our annotations, which is empty if it has none. */
  private static @Nullable AnnotationVisitor nameReader(String annotation, Consumer<String> done) {
    if (!KINDS.containsKey(annotation)) {
      return null;
    }
    return new AnnotationVisitor(Opcodes.ASM9) {
      private String given = "";

      @Override
      public void visit(String element, Object value) {
        if (element.equals("name")) {
          given = (String) value;
        }
      }

      @Override
      public void visitEnd() {
        done.accept(given);
      }
    };
  }

  private static String describe(String owner, String method, String type) {
    return Stream.of(Type.getArgumentTypes(type))
        .map(Type::getClassName)
        .collect(
            joining(
                ", ",
                Type.getReturnType(type).getClassName()
                    + " "
                    + owner.replace('/', '.')
                    + "."
                    + method
                    + "(",
                ")"));
  }
}
