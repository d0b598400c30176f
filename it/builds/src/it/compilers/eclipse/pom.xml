<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>compilers</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <artifactId>eclipse</artifactId>
  <dependencies>
    <!-- This compiler finds processors on the class path, and ignores annotationProcessorPaths. -->
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-processor</artifactId>
      <version>@project.version@</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <!-- Later versions of the Eclipse adapter need Maven 3.9.6. -->
        <version>3.11.0</version>
        <configuration>
          <compilerId>eclipse</compilerId>
          <!-- Lombok needs an agent there. -->
          <excludes>
            <exclude>**/lombok/*</exclude>
          </excludes>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>org.codehaus.plexus</groupId>
            <artifactId>plexus-compiler-eclipse</artifactId>
            <version>2.13.0</version>
          </dependency>
          <dependency>
            <groupId>org.eclipse.jdt</groupId>
            <artifactId>ecj</artifactId>
            <version>3.44.0</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
