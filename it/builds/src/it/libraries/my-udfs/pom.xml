<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>libraries</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>
  <artifactId>my-udfs</artifactId>
  <dependencies>
    <!-- Its functions belong in neither the bundle nor the wheel. -->
    <dependency>
      <groupId>com.acme</groupId>
      <artifactId>pepper-udfs</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <groupId>dev.arrowsmith</groupId>
        <artifactId>arrowsmith-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
              <goal>bundle</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
