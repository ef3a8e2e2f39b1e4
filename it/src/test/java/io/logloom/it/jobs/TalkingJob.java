package io.logloom.it.jobs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A MapReduce job that knows nothing of Logloom, and writes to its logs in every way. Its mapper's
 * first attempt waits until the file that its input names exists, and is then killed as it logs.
 */
public final class TalkingJob extends Mapper<LongWritable, Text, Text, Text> {
  public static final String SECRET = "correct-horse-9";

  /** Begins each line of a child process. */
  public static final String CHILD = "The child ";

  /** Begins the last line of the attempt that waits. */
  public static final String WAITING = "Waiting to be killed";

  /** Begins the lines that this attempt logs after it has waited. */
  public static final String LAST_WORDS = "Last words ";

  /** So many that there is time to kill a harvester that reads them. */
  private static final int CHILD_LINES = 30_000;

  private static final Logger ROOT = LoggerFactory.getLogger("shop.Talker");

  /** In a reducer, Hadoop makes its parent not additive, and gives it {@code syslog.shuffle}. */
  private static final Logger SHUFFLE =
      LoggerFactory.getLogger("org.apache.hadoop.mapreduce.task.reduce.Talker");

  public static void main(String[] args) throws Exception {
    GenericOptionsParser options = new GenericOptionsParser(args);
    Job job = Job.getInstance(options.getConfiguration(), "talking");
    job.setMapperClass(TalkingJob.class);
    job.setReducerClass(Talking.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setSpeculativeExecution(false);
    FileInputFormat.addInputPaths(job, options.getRemainingArgs()[0]);
    job.submit();
    System.out.println(job.getJobID());
  }

  @Override
  protected void map(LongWritable offset, Text gate, Context context)
      throws IOException, InterruptedException {
    talk(3);
    if (context.getTaskAttemptID().getId() == 0) {
      ROOT.info(WAITING);
      while (Files.notExists(Path.of(gate.toString()))) {
        context.progress();
        Thread.sleep(100);
      }
      for (int line = 0; line < 2000; line++) {
        ROOT.info(LAST_WORDS + "logged {}", line);
        System.out.println(LAST_WORDS + "printed " + line);
      }
      shell("kill -KILL " + ProcessHandle.current().pid());
    }
    context.write(gate, gate);
  }

  private static void talk(int childLines) throws IOException, InterruptedException {
    Exception drill = new IllegalStateException("only a drill", new IOException("its cause"));
    for (Logger logger : new Logger[] {ROOT, SHUFFLE}) {
      logger.info("Signing in with password={}", SECRET);
      logger.warn("A message\nof two lines", drill);
      for (int count = 0; count < 3; count++) {
        logger.info("The same again");
      }
    }
    System.out.println("Printing password=" + SECRET);
    System.out.println("The same again\nThe same again");
    System.err.println("Before the child, with password=" + SECRET);
    shell("seq -f '%1$scounts %%g' %2$d >&2".formatted(CHILD, childLines));
    System.err.println("Between the children");
    shell("echo %shas password=%s >&2".formatted(CHILD, SECRET));
    drill.printStackTrace();
    System.err.println("After the child");
    System.out.print("A line that is printed ");
    System.out.println("in two parts");
  }

  private static void shell(String command) throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", command).inheritIO().start().waitFor();
  }

  static final class Talking extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text gate, Iterable<Text> same, Context context)
        throws IOException, InterruptedException {
      talk(CHILD_LINES);
      System.out.print("The last line has no line break");
    }
  }
}
