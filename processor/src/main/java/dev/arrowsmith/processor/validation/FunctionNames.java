package dev.arrowsmith.processor.validation;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowUdaf;
import dev.arrowsmith.ArrowUdf;
import dev.arrowsmith.ArrowUdtf;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.Options;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Locale;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The SQL names of annotated methods and classes. */
public final class FunctionNames {
  /** The annotations that declare a function. */
  public static final List<Class<? extends Annotation>> ANNOTATIONS =
      List.of(ArrowUdf.class, ArrowUdaf.class, ArrowUdtf.class);

  private FunctionNames() {}

  /** The name that {@code annotation} gives {@code element}, in lower case as Spark keeps it. */
  public static String of(Element element, Class<? extends Annotation> annotation) {
    String given = Options.of(element.getAnnotation(annotation)).name();
    return given.isEmpty()
        ? Names.snakeCase(element.getSimpleName().toString())
        : given.toLowerCase(Locale.ROOT);
  }

  /** The class whose generated pair holds the function of {@code element}. */
  public static TypeElement owner(Element element) {
    return (TypeElement)
        (element instanceof TypeElement ? element : requireNonNull(element.getEnclosingElement()));
  }

  /**
   * The name of the generated methods. A class may be named as no method can be, such as {@code
   * Long}.
   */
  static String javaName(Element element) {
    String own = element.getSimpleName().toString();
    String name = element instanceof TypeElement ? Names.decapitalized(own) : own;
    return SourceVersion.isName(name) ? name : name + "_";
  }
}
