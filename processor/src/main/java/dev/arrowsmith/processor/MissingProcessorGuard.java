package dev.arrowsmith.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.ClassName;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.arrowsmith.processor.model.FunctionClass;
import dev.arrowsmith.processor.validation.FunctionNames;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/**
 * From JDK 23 on, javac ignores a processor that is merely on the class path, so a build would
 * succeed and have no functions. It still starts compiler plugins, and this one stops that build.
 */
@AutoService(Plugin.class)
public final class MissingProcessorGuard implements Plugin {
  private static final int FIRST_JDK_WITHOUT_DISCOVERY = 23;
  private static final String MESSAGE =
      "Arrowsmith's processor did not run, so this function would not exist in Spark. This JDK"
          + " runs only the processors that a build asks for. Add the generate goal of"
          + " arrowsmith-maven-plugin, or list arrowsmith-processor in annotationProcessorPaths"
          + " (Gradle: annotationProcessor; javac: -proc:full).";

  @Override
  public String getName() {
    return "Arrowsmith";
  }

  @Override
  public boolean autoStart() {
    return Runtime.version().feature() >= FIRST_JDK_WITHOUT_DISCOVERY;
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    task.addTaskListener(
        new TaskListener() {
          private boolean settled;

          @Override
          public void started(TaskEvent event) {
            settled |= event.getKind() == TaskEvent.Kind.ANNOTATION_PROCESSING;
            if (!settled
                && event.getKind() == TaskEvent.Kind.ANALYZE
                && event.getTypeElement() != null) {
              settled = reportsOn(event, task);
            }
          }
        });
  }

  private static boolean reportsOn(TaskEvent event, JavacTask task) {
    Optional<Element> function =
        functionsIn(event.getTypeElement()).filter(found -> !hasKernels(found, task)).findFirst();
    Trees trees = Trees.instance(task);
    function.ifPresent(
        found ->
            trees.printMessage(
                Diagnostic.Kind.ERROR, MESSAGE, trees.getTree(found), event.getCompilationUnit()));
    return function.isPresent();
  }

  private static Stream<Element> functionsIn(Element element) {
    return FunctionNames.ANNOTATIONS.stream().anyMatch(kind -> element.getAnnotation(kind) != null)
        ? Stream.of(element)
        : element.getEnclosedElements().stream().flatMap(MissingProcessorGuard::functionsIn);
  }

  /** They are there if Maven's generate goal ran before the compile. */
  private static boolean hasKernels(Element function, JavacTask task) {
    FunctionClass owner = new FunctionClass(ClassName.get(FunctionNames.owner(function)));
    return task.getElements().getTypeElement(owner.arrowClass().canonicalName()) != null;
  }
}
