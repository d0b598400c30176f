package dev.arrowsmith.tools.describe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.tools.Overload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReferenceTest {
  @Test
  void keepsDocumentationFromBecomingMarkup() {
    Signature signature = Signature.of("a_b", "A.b", ValueType.INT);
    Overload overload =
        new Overload(
            FunctionKind.SCALAR,
            String.class,
            signature,
            "# Not a <b>title</b>, *nor* [a](link).\n- 1. x",
            Optional.empty(),
            Optional.empty(),
            List.of());
    Map<String, List<Overload>> functions = Map.of("a_b", List.of(overload));
    assertThat(Reference.text("p", functions, new PythonModule(functions, "p.jar")))
        .contains("## a\\_b\n", "\n    a_b() -> INT\n")
        .contains("\\# Not a \\<b\\>title\\</b\\>, \\*nor\\* \\[a\\](link).\n\\- 1. x");
  }
}
