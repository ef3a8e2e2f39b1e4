package io.logloom.weave;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import io.logloom.agent.Hook;
import io.logloom.agent.HookPoint;
import io.logloom.agent.Weaver;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Adds the equivalent of this, which names only the JDK's types and so links in any class loader:
 *
 * <pre>{@code
 * private static final BiConsumer hook =
 *     (BiConsumer) ClassLoader.getSystemClassLoader().loadClass("...Hook").newInstance();
 *
 * hook.accept(this, firstArgument);
 * ...
 * hook.accept(this, null);
 * }</pre>
 */
public final class AsmWeaver implements Weaver {
  private static final String FIELD = "logloom$hook";
  private static final String CONSUMER = "java/util/function/BiConsumer";
  private static final String FIELD_TYPE = "L" + CONSUMER + ";";
  private static final String ACCEPT_TYPE = "(Ljava/lang/Object;Ljava/lang/Object;)V";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String INITIALIZER = "<clinit>";

  @Override
  public byte[] weave(byte[] classFile, HookPoint point) {
    ClassReader reader = new ClassReader(classFile);
    // Nothing that we add branches, so the stack map frames stay as they are.
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new Hooking(writer, reader.getClassName(), point), 0);
    return writer.toByteArray();
  }

  private static final class Hooking extends ClassVisitor {
    private final String owner;
    private final HookPoint point;
    private boolean hasInitializer;

    Hooking(ClassVisitor next, String owner, HookPoint point) {
      super(ASM9, next);
      this.owner = owner;
      this.point = point;
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (name.equals(INITIALIZER)) {
        hasInitializer = true;
        return new Initializing(method);
      }
      boolean fits = (access & ACC_STATIC) == 0 && name.equals(point.method());
      if (fits && descriptor.startsWith("(L")) {
        method = new Calling(method);
      }
      return fits && point.hooksReturn(descriptor) ? new Returning(method) : method;
    }

    @Override
    public void visitEnd() {
      int access = ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC;
      visitField(access, FIELD, FIELD_TYPE, null, null).visitEnd();
      if (!hasInitializer) {
        MethodVisitor initializer = visitMethod(ACC_STATIC, INITIALIZER, "()V", null, null);
        initializer.visitCode();
        initializer.visitInsn(RETURN);
        initializer.visitMaxs(0, 0);
        initializer.visitEnd();
      }
      super.visitEnd();
    }

    private final class Initializing extends MethodVisitor {
      Initializing(MethodVisitor next) {
        super(ASM9, next);
      }

      @Override
      public void visitCode() {
        super.visitCode();
        visitMethodInsn(INVOKESTATIC, LOADER, "getSystemClassLoader", "()L" + LOADER + ";", false);
        visitLdcInsn(Hook.class.getName());
        visitMethodInsn(
            INVOKEVIRTUAL, LOADER, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", false);
        visitMethodInsn(
            INVOKEVIRTUAL, "java/lang/Class", "newInstance", "()Ljava/lang/Object;", false);
        visitTypeInsn(CHECKCAST, CONSUMER);
        visitFieldInsn(PUTSTATIC, owner, FIELD, FIELD_TYPE);
      }
    }

    private final class Returning extends MethodVisitor {
      Returning(MethodVisitor next) {
        super(ASM9, next);
      }

      @Override
      public void visitInsn(int opcode) {
        if (opcode == RETURN || opcode == IRETURN) {
          visitFieldInsn(GETSTATIC, owner, FIELD, FIELD_TYPE);
          visitVarInsn(ALOAD, 0);
          super.visitInsn(ACONST_NULL);
          visitMethodInsn(INVOKEINTERFACE, CONSUMER, "accept", ACCEPT_TYPE, true);
        }
        super.visitInsn(opcode);
      }
    }

    private final class Calling extends MethodVisitor {
      Calling(MethodVisitor next) {
        super(ASM9, next);
      }

      @Override
      public void visitCode() {
        super.visitCode();
        if (point.calls().isEmpty()) {
          visitVarInsn(ALOAD, 0);
          callHook();
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String type, String name, String descriptor, boolean isInterface) {
        if (point.calls().contains(name) && descriptor.startsWith("()")) {
          visitInsn(DUP);
          callHook();
        }
        super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
      }

      /** Takes the hook's first argument from the stack. */
      private void callHook() {
        visitFieldInsn(GETSTATIC, owner, FIELD, FIELD_TYPE);
        visitInsn(SWAP);
        visitVarInsn(ALOAD, 1);
        super.visitMethodInsn(INVOKEINTERFACE, CONSUMER, "accept", ACCEPT_TYPE, true);
      }
    }
  }
}
