<?xml version="1.0" encoding="UTF-8" standalone="no"?><configuration>
<property><name>mapreduce.job.name</name><value>Totals</value><source>programmatically</source><source>job.xml</source></property>
<property><name>mapreduce.job.queuename</name><value>nightly</value><source>job.xml</source></property>
</configuration>
