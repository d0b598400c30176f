package dev.arrowsmith.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DescriptorsTest {
  private final List<String> warnings = new ArrayList<>();

  @Test
  void readsOverloadsWithTheirDocs() throws IOException {
    assertThat(read("version=1\ntable.words=A,B\ndoc.B=Größe"))
        .containsExactly(
            new DescribedFunction(
                FunctionKind.TABLE, "words", "a.Text", List.of("A", "B"), List.of("", "Größe")));
    assertThat(warnings).isEmpty();
  }

  @Test
  void keepsTheFunctionsBesideOneOfAnUnknownKind() throws IOException {
    assertThat(read("version=1\nwindow.lag=A\nscalar.trim=B"))
        .extracting(DescribedFunction::name)
        .containsExactly("trim");
    assertThat(warnings).containsExactly("Function lag of a.Text needs a later arrowsmith-runtime");
  }

  @Test
  void refusesAnotherFormat() {
    assertThatThrownBy(() -> read("version=2\nscalar.trim=B"))
        .hasMessageContaining("a.Text.properties has format 2, and this runtime reads format 1");
  }

  private List<DescribedFunction> read(String text) throws IOException {
    return Descriptors.read(
        "META-INF/arrowsmith/a.Text.properties",
        new ByteArrayInputStream(text.getBytes(UTF_8)),
        warnings::add);
  }
}
