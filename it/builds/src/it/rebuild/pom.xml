<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>rebuild</artifactId>
  <version>1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>Builds one changing source folder in each way, without cleaning.</description>
  <modules>
    <module>from-scratch</module>
    <module>goal</module>
    <module>default-compiler</module>
    <module>partial-compile</module>
    <module>goal-and-paths</module>
    <module>paths</module>
  </modules>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <arrowsmith.spark>true</arrowsmith.spark>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.arrowsmith</groupId>
      <artifactId>arrowsmith-runtime</artifactId>
      <version>@project.version@</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
  <build>
    <sourceDirectory>../src/main/java</sourceDirectory>
  </build>
</project>
