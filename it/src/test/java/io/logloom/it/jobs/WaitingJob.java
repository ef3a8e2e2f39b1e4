package io.logloom.it.jobs;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A MapReduce job that knows nothing of Logloom. It waits for each file that its input names. */
public final class WaitingJob extends Mapper<LongWritable, Text, Text, Text> {
  private static final Logger LOG = LoggerFactory.getLogger("shop.Waiter");

  public static void main(String[] args) throws Exception {
    GenericOptionsParser options = new GenericOptionsParser(args);
    Job job = Job.getInstance(options.getConfiguration(), "waiting");
    job.setMapperClass(WaitingJob.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    FileInputFormat.addInputPaths(job, options.getRemainingArgs()[0]);
    job.submit();
    System.out.println(job.getJobID());
  }

  @Override
  protected void map(LongWritable offset, Text file, Context context) throws InterruptedException {
    LOG.warn("The task has begun", new IllegalStateException("only a drill"));
    System.out.println("The task prints");
    while (Files.notExists(Path.of(file.toString()))) {
      Thread.sleep(200);
    }
    LOG.info("The task is done");
  }
}
