package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.FunctionClass;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.processor.model.TableFunction;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The two classes and the descriptor that are generated for one user's class. */
public record GeneratedFiles(TypeSpec arrow, TypeSpec spark, Descriptor descriptor) {
  /**
   * Writes the files for {@code model}.
   *
   * @param marks annotations for both classes
   */
  public static GeneratedFiles of(FunctionClass model, List<AnnotationSpec> marks) {
    Output output = new Output(model);
    output.arrow.type().addJavadoc("The Arrow kernels of {@link $T}.\n", model.owner());
    output
        .spark
        .type()
        .addJavadoc("The Spark functions of {@link $T}.\n", model.owner())
        .addMethod(
            MethodSpec.methodBuilder("register")
                .addJavadoc("Makes these functions callable by name in {@code spark}.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addParameter(Api.SPARK_SESSION, "spark")
                .addStatement(
                    "$T.register(spark, $T.class, $S)",
                    Api.GLUE_CALLS,
                    model.sparkClass(),
                    output.descriptor.path())
                .build());
    model.overloads().forEach(overloads -> write(output, overloads));
    return new GeneratedFiles(
        finish(output.arrow, marks), finish(output.spark, marks), output.descriptor);
  }

  /** Writes everything for one SQL function. */
  private static void write(Output output, List<FunctionModel> overloads) {
    List<ClassName> classes = new ArrayList<>();
    overloads.forEach(function -> classes.add(writerOf(output, function).write()));
    CodeBlock entries = Syntax.commas(Syntax.classes(classes));
    // Inferring the type of a list costs javac more than all the rest of a call.
    if (classes.size() > 1 || !(overloads.get(0) instanceof ScalarFunction)) {
      entries = CodeBlock.of("$T.of($L)", List.class, entries);
    }
    new ColumnMethods(output, entries).write(overloads);
    AdapterWriter.write(output, overloads, entries);
  }

  private static EntryWriter<?> writerOf(Output output, FunctionModel function) {
    return switch (function.header().kind()) {
      case SCALAR -> new ScalarEntryWriter(output, (ScalarFunction) function);
      case AGGREGATE -> new AggregateEntryWriter(output, (AggregateFunction) function);
      case TABLE -> new TableEntryWriter(output, (TableFunction) function);
    };
  }

  private static TypeSpec finish(GeneratedClass generated, List<AnnotationSpec> marks) {
    return generated
        .finish()
        .addAnnotations(marks)
        // These would be about the user's own declarations, and about adapters, which add no state.
        .addAnnotation(Syntax.suppress("auxiliaryclass", "deprecation", "removal", "serial"))
        .build();
  }
}
