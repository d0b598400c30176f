package dev.arrowsmith.maven.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class CompilerSettingsTest {
  @Test
  void theCommandLineWinsOverThePom() {
    MavenProject project = new MavenProject();
    project.getProperties().setProperty("project.build.sourceEncoding", "UTF-8");
    project.getProperties().setProperty("maven.compiler.release", "17");
    assertThat(new CompilerSettings(project, new Properties()).options()).isEmpty();

    Properties commandLine = new Properties();
    commandLine.setProperty("project.build.sourceEncoding", "ISO-8859-1");
    commandLine.setProperty("maven.compiler.release", "11");
    CompilerSettings settings = new CompilerSettings(project, commandLine);
    assertThat(settings.encoding()).isEqualTo(ISO_8859_1);
    assertThat(settings.options()).containsExactly("--release", "11");
  }
}
