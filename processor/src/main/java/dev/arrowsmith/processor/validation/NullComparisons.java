package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Tells from javac's syntax trees whether a method's body tests a parameter for null. */
final class NullComparisons implements Predicate<VariableElement> {
  private static final Set<String> NULL_TESTS = Set.of("Objects.isNull", "Objects.nonNull");

  private final Trees trees;
  private final Map<TypeElement, Map<Name, List<MethodTree>>> methods = new HashMap<>();

  NullComparisons(ProcessingEnvironment environment) {
    this.trees = treesOf(environment);
  }

  static Trees treesOf(ProcessingEnvironment environment) {
    return Trees.instance(unwrapped(environment));
  }

  /** Gradle wraps javac's environment, which {@link Trees#instance} then refuses. */
  private static ProcessingEnvironment unwrapped(ProcessingEnvironment environment) {
    try {
      Field delegate = environment.getClass().getDeclaredField("delegate");
      delegate.setAccessible(true);
      return delegate.get(environment) instanceof ProcessingEnvironment inner ? inner : environment;
    } catch (ReflectiveOperationException notWrapped) {
      return environment;
    }
  }

  @Override
  public boolean test(VariableElement parameter) {
    MethodTree method = treeOf((ExecutableElement) requireNonNull(parameter.getEnclosingElement()));
    Scanner scanner = new Scanner(parameter.getSimpleName());
    if (method != null) {
      scanner.scan(method.getBody(), null);
    }
    return scanner.compared && !scanner.assigned;
  }

  /** javac searches the whole class for each method, which would make a large class quadratic. */
  private @Nullable MethodTree treeOf(ExecutableElement method) {
    List<MethodTree> named =
        methods
            .computeIfAbsent(FunctionNames.owner(method), this::methodsByName)
            .getOrDefault(method.getSimpleName(), List.of());
    return named.size() == 1 ? named.get(0) : trees.getTree(method);
  }

  private Map<Name, List<MethodTree>> methodsByName(TypeElement owner) {
    return Stream.ofNullable(trees.getTree(owner))
        .flatMap(tree -> tree.getMembers().stream())
        .filter(MethodTree.class::isInstance)
        .map(MethodTree.class::cast)
        .collect(Collectors.groupingBy(MethodTree::getName));
  }

  private static final class Scanner extends TreeScanner<Void, Void> {
    private final Name name;
    private boolean compared;
    private boolean assigned;

    Scanner(Name name) {
      this.name = name;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void unused) {
      if (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO) {
        ExpressionTree left = tree.getLeftOperand();
        ExpressionTree right = tree.getRightOperand();
        compared |= (isParameter(left) && isNull(right)) || (isNull(left) && isParameter(right));
      }
      return super.visitBinary(tree, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
      compared |=
          tree.getArguments().size() == 1
              && isParameter(tree.getArguments().get(0))
              && NULL_TESTS.contains(tree.getMethodSelect().toString().replace("java.util.", ""));
      return super.visitMethodInvocation(tree, null);
    }

    @Override
    public Void visitAssignment(AssignmentTree tree, Void unused) {
      assigned |= isParameter(tree.getVariable());
      return super.visitAssignment(tree, null);
    }

    /** Names are not resolved yet, and in a local class this one may mean something else. */
    @Override
    public Void visitClass(ClassTree tree, Void unused) {
      return null;
    }

    private boolean isParameter(ExpressionTree tree) {
      return tree instanceof ParenthesizedTree inner
          ? isParameter(inner.getExpression())
          : tree instanceof IdentifierTree identifier && identifier.getName().contentEquals(name);
    }

    private static boolean isNull(ExpressionTree tree) {
      return tree.getKind() == Tree.Kind.NULL_LITERAL;
    }
  }
}
