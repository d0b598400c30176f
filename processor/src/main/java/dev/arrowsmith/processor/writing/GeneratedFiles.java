package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.FunctionClass;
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
    // Constructors reserve the public names, before any writer picks a free one.
    ScalarWriter scalars = new ScalarWriter(output);
    AggregateWriter aggregates = new AggregateWriter(output);
    TableWriter tables = new TableWriter(output);
    scalars.write();
    aggregates.write();
    tables.write();
    return new GeneratedFiles(
        finish(output.arrow, marks), finish(output.spark, marks), output.descriptor);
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
