<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.arrowsmith</groupId>
    <artifactId>arrowsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>arrowsmith-tools</artifactId>
  <name>Arrowsmith tools</name>
  <description>The programs that the Maven plugin runs beside a project's own Spark.</description>

  <dependencies>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-runtime</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.oldest.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-processor</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths>
                <path>
                  <groupId>dev.arrowsmith</groupId>
                  <artifactId>arrowsmith-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
