package dev.arrowsmith.maven.bundle;

import dev.arrowsmith.maven.BuildFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugins.shade.relocation.Relocator;
import org.apache.maven.plugins.shade.relocation.SimpleRelocator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Refuses to move the classes that functions share with Spark. */
public final class Relocations {
  private static final List<String> ARROW =
      List.of("org.apache.arrow.vector", "org.apache.arrow.memory");
  private static final List<String> OTHER_SHARED =
      List.of("org.apache.spark", "scala", "io.netty", "dev.arrowsmith");

  private Relocations() {}

  /**
   * Reads the bundle's own {@code from=to} settings, for a jar that has {@code functionClasses}.
   */
  public static List<Relocator> parse(List<String> settings, Collection<String> functionClasses) {
    List<Relocator> relocators = new ArrayList<>();
    for (String setting : settings) {
      String[] packages = setting.strip().split("\\s*=\\s*", -1);
      if (packages.length != 2 || !Stream.of(packages).allMatch(SourceVersion::isName)) {
        throw new BuildFailure(
            "The relocation \"%s\" is not two packages, as in com.google.common=com.acme.guava."
                .formatted(setting));
      }
      Relocator relocator = new SimpleRelocator(packages[0], packages[1], null, null);
      refuse(relocator, packages[0], ARROW, setting);
      refuse(relocator, packages[0], OTHER_SHARED, setting);
      for (String owner : functionClasses) {
        if (relocator.canRelocateClass(owner)) {
          throw new BuildFailure(
              "The relocation %s moves %s, whose functions are found by that name. Remove the relocation, or narrow it."
                  .formatted(setting, owner));
        }
      }
      relocators.add(relocator);
    }
    return relocators;
  }

  /** Fails if the project's shade plugin would make a jar that cannot run on Spark. */
  public static void checkShadePlugin(MavenProject project) {
    Plugin shade = project.getPlugin("org.apache.maven.plugins:maven-shade-plugin");
    if (shade == null) {
      return;
    }
    List<Object> configurations = new ArrayList<>();
    configurations.add(shade.getConfiguration());
    shade.getExecutions().forEach(execution -> configurations.add(execution.getConfiguration()));
    for (Object configuration : configurations) {
      if (configuration instanceof Xpp3Dom dom) {
        children(dom, "relocations").forEach(Relocations::checkShadeRelocation);
      }
    }
  }

  private static void checkShadeRelocation(Xpp3Dom relocation) {
    Xpp3Dom pattern = relocation.getChild("pattern");
    String from = pattern == null ? null : pattern.getValue();
    refuse(
        new SimpleRelocator(
            from,
            "moved",
            children(relocation, "includes").map(Xpp3Dom::getValue).toList(),
            children(relocation, "excludes").map(Xpp3Dom::getValue).toList()),
        Objects.requireNonNullElse(from, ""),
        ARROW,
        Objects.requireNonNullElse(from, "of every package") + " in maven-shade-plugin");
  }

  private static Stream<Xpp3Dom> children(Xpp3Dom parent, String name) {
    return Stream.ofNullable(parent.getChild(name)).flatMap(list -> Stream.of(list.getChildren()));
  }

  private static void refuse(
      Relocator relocator, String from, List<String> shared, String description) {
    for (String name : shared) {
      boolean movesAPart =
          from.startsWith(name + ".")
              && (relocator.canRelocateClass(from) || relocator.canRelocateClass(from + ".Any"));
      if (movesAPart || relocator.canRelocateClass(name + ".Any")) {
        throw new BuildFailure(
            "The relocation %s moves %s, which functions share with Spark. Remove the relocation, or narrow it."
                .formatted(description, name));
      }
    }
  }
}
