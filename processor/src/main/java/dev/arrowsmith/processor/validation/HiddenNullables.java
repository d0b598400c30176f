package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * Finds {@code @Nullable} on the parameter of a method that is inherited from a compiled class.
 * Before JDK 22, javac hides the type annotations of class files, and NULLs would skip the method.
 */
final class HiddenNullables implements Predicate<VariableElement> {
  private static final int FIRST_JDK_THAT_SHOWS_THEM = 22;

  private final ProcessingEnvironment environment;
  private final Trees trees;

  HiddenNullables(ProcessingEnvironment environment) {
    this.environment = environment;
    this.trees = NullComparisons.treesOf(environment);
  }

  @Override
  public boolean test(VariableElement parameter) {
    ExecutableElement method = (ExecutableElement) requireNonNull(parameter.getEnclosingElement());
    TypeElement owner = FunctionNames.owner(method);
    return Runtime.version().feature() < FIRST_JDK_THAT_SHOWS_THEM
        && trees.getTree(owner) == null
        && new Search(method, parameter).findsIn(owner);
  }

  private final class Search extends ClassVisitor {
    private final ExecutableElement method;
    private final VariableElement parameter;
    private boolean found;

    Search(ExecutableElement method, VariableElement parameter) {
      super(Opcodes.ASM9);
      this.method = method;
      this.parameter = parameter;
    }

    boolean findsIn(TypeElement owner) {
      String file =
          environment.getElementUtils().getBinaryName(owner).toString().replace('.', '/')
              + ".class";
      try (InputStream in =
          environment
              .getFiler()
              .getResource(StandardLocation.CLASS_PATH, "", file)
              .openInputStream()) {
        new ClassReader(in).accept(this, ClassReader.SKIP_CODE);
        return found;
      } catch (IOException notOnTheClassPath) {
        return false;
      }
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      if (!method.getSimpleName().contentEquals(name) || !takes(descriptor)) {
        return null;
      }
      int position = method.getParameters().indexOf(parameter);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public @Nullable AnnotationVisitor visitTypeAnnotation(
            int target, @Nullable TypePath path, String annotation, boolean visible) {
          found |=
              target == TypeReference.newFormalParameterReference(position).getValue()
                  && annotation.matches(".*[L/$]Nullable;")
                  && meansTheArgument(path == null ? "" : path.toString());
          return null;
        }
      };
    }

    private boolean takes(String descriptor) {
      List<String> compiled =
          Stream.of(Type.getArgumentTypes(descriptor))
              .map(type -> type.getClassName().replace('$', '.'))
              .toList();
      return method.getParameters().stream()
          .map(each -> Context.javaType(environment.getTypeUtils().erasure(each.asType())))
          .map(type -> type.toString().replace('$', '.'))
          .toList()
          .equals(compiled);
    }

    /**
     * The places that count in {@link Annotations#isNullable}. Each "[" is a step into an array.
     */
    private boolean meansTheArgument(String path) {
      TypeMirror type = parameter.asType();
      String innermost = "";
      while (type instanceof ArrayType array) {
        type = array.getComponentType();
        innermost += "[";
      }
      return path.isEmpty()
          || (path.equals("[") && Members.isVarargs(parameter))
          || (path.equals(innermost) && type.getKind().isPrimitive());
    }
  }
}
