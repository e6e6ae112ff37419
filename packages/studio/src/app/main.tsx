import "@fredica/react-flow-kit/styles.css";
