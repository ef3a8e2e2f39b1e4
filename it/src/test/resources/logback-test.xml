<!-- The servers that some tests run in their own JVM would drown what the tests print. -->
<configuration>
  <root level="OFF"/>
</configuration>
