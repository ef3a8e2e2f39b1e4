<!-- The tests cause thousands of faults on purpose, and assert on their outcomes. -->
<configuration>
  <root level="OFF"/>
</configuration>
