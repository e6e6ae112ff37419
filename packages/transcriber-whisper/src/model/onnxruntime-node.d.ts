// Version 1.17.0 was published without its declarations. It is the last one whose installation downloads nothing.
declare module "onnxruntime-node" {
  export * from "onnxruntime-common";
}
