<?xml version="1.0" encoding="UTF-8"?>
<!-- What a user copies into Fiji or ImageJ, laid out as Fiji's updater uploads it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>plugins</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.jocl:jocl</include>
      </includes>
      <outputDirectory>jars</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
