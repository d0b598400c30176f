package dev.arrowsmith.spark.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.runtime.spi.RowKernel;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The runtime keeps every member that released jars link. Never drop a line to pass a test. */
class LinkedMembersTest {
  private static final Path STORED = Path.of("../it/spark/src/test/resources/stored");

  private static List<String> listed() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/linked-members.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  @Test
  void everyListedMemberIsAsItWas() throws IOException {
    assertThat(listed()).isNotEmpty().allSatisfy(line -> check(line.split(" ")));
  }

  private static void check(String[] line) throws ClassNotFoundException {
    Class<?> owner = Class.forName("dev.arrowsmith." + line[1], false, Glue.class.getClassLoader());
    assertThat(owner).isPublic();
    if (line[0].equals("by-name")) {
      assertThat(Member.of(owner).filter(member -> member.type().startsWith("(")))
          .as("the runtime must find the generated method, not one of its own")
          .noneMatch(member -> member.name().equals(line[2]));
      return;
    }
    int modifiers =
        Member.resolve(owner, line[2], line[3])
            .orElseThrow(() -> new AssertionError("It is gone, or its type has changed"))
            .modifiers();
    boolean forSubclasses = Modifier.isAbstract(owner.getModifiers());
    assertThat(Modifier.isPublic(modifiers) || (forSubclasses && Modifier.isProtected(modifiers)))
        .as("accessible")
        .isTrue();
    assertThat(Modifier.isStatic(modifiers)).as("static").isEqualTo(line[0].equals("static"));
    if (line[0].equals("overrides")) {
      assertThat(Modifier.isFinal(modifiers)).as("final").isFalse();
    }
  }

  @Test
  void storedJarsLinkTheListAndLackNoAbstractMethod() throws IOException {
    Set<String> linked = new TreeSet<>();
    for (String name : List.of("format-1.jar", "every-form.jar")) {
      StoredJar jar = StoredJar.read(STORED.resolve(name));
      linked.addAll(jar.members());
      assertThat(jar.classes())
          .filteredOn(type -> !Modifier.isAbstract(type.getModifiers()))
          .allSatisfy(
              type ->
                  assertThat(Member.of(type))
                      .filteredOn(member -> Modifier.isAbstract(member.modifiers()))
                      .map(m -> Member.resolve(type, m.name(), m.type()).orElseThrow())
                      .noneMatch(member -> Modifier.isAbstract(member.modifiers())));
    }
    Files.write(Path.of("target/linked-members.txt"), linked);
    assertThat(linked).containsExactlyInAnyOrderElementsOf(listed());
  }

  @Test
  void theConstantThatJavacCopiedIntoReleasedJarsKeepsItsValue() throws Exception {
    Field done = RowKernel.class.getDeclaredField("DONE");
    done.setAccessible(true);
    assertThat(done.getInt(null)).isEqualTo(Integer.MAX_VALUE);
  }
}
