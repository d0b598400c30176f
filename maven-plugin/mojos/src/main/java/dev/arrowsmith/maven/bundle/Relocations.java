package dev.arrowsmith.maven.bundle;

import dev.arrowsmith.maven.support.BuildFailure;
import dev.arrowsmith.maven.support.PomElement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.SourceVersion;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugins.shade.relocation.Relocator;
import org.apache.maven.plugins.shade.relocation.SimpleRelocator;
import org.apache.maven.project.MavenProject;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Reads relocations, and refuses those that would leave functions without a class. */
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

  /** The settings of the project's bundle goal, which another goal is not given. */
  public static List<String> ofBundleGoal(MavenProject project) {
    Plugin plugin = project.getPlugin("dev.arrowsmith:arrowsmith-maven-plugin");
    if (plugin == null) {
      return List.of();
    }
    PomElement configuration =
        PomElement.of(
            plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains("bundle"))
                .findFirst()
                .map(PluginExecution::getConfiguration)
                .orElseGet(plugin::getConfiguration));
    // Maven takes a list as elements, or as one text with commas.
    return Stream.concat(
            configuration.value("relocations").stream(),
            configuration.values("relocations").stream())
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .filter(setting -> !setting.isBlank())
        .toList();
  }

  /** Fails if the project uses a class under a new name that {@code bundle} does not have. */
  public static void requireMovedClasses(List<Relocator> relocators, Path projectJar, Path bundle)
      throws IOException {
    if (relocators.isEmpty()) {
      return;
    }
    try (ZipFile own = new ZipFile(projectJar.toFile());
        ZipFile merged = new ZipFile(bundle.toFile())) {
      for (String used : usedClasses(own)) {
        Optional<Relocator> mover =
            relocators.stream().filter(relocator -> relocator.canRelocatePath(used)).findFirst();
        if (mover.isPresent()
            && merged.getEntry(mover.get().relocatePath(used) + ".class") == null) {
          throw new BuildFailure(
              "A relocation moves %s, which the project uses but the bundle lacks. Add its library as a dependency with scope compile, or narrow the relocation."
                  .formatted(used.replace('/', '.')));
        }
      }
    }
  }

  private static Set<String> usedClasses(ZipFile jar) throws IOException {
    Set<String> used = new TreeSet<>();
    Remapper recorder =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String internalName) {
            used.add(internalName);
            return internalName;
          }
        };
    for (ZipEntry entry : jar.stream().filter(e -> e.getName().endsWith(".class")).toList()) {
      try (InputStream in = jar.getInputStream(entry)) {
        new ClassReader(in).accept(new ClassRemapper(new ClassWriter(0), recorder), 0);
      }
    }
    return used;
  }

  /** Fails if the project's shade plugin would make a jar that cannot run on Spark. */
  public static void checkShadePlugin(MavenProject project) {
    Plugin shade = project.getPlugin("org.apache.maven.plugins:maven-shade-plugin");
    if (shade == null) {
      return;
    }
    Stream.concat(Stream.of(shade), shade.getExecutions().stream())
        .flatMap(place -> PomElement.of(place.getConfiguration()).items("relocations").stream())
        .forEach(Relocations::checkShadeRelocation);
  }

  private static void checkShadeRelocation(PomElement relocation) {
    Optional<String> from = relocation.value("pattern");
    Relocator relocator =
        new SimpleRelocator(
            from.orElse(null),
            "moved",
            relocation.values("includes"),
            relocation.values("excludes"));
    refuse(
        relocator,
        from.orElse(""),
        ARROW,
        from.orElse("of every package") + " in maven-shade-plugin");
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
