export default {
  mode: "development",
  devtool: "eval-source-map",
  entry: "./src/index.jsx",
  module: {
    rules: [
      { test: /\.jsx$/, loader: "esbuild-loader", options: { jsx: "automatic", target: "esnext" } },
      { test: /\.css$/, use: ["style-loader", "css-loader"] },
    ],
  },
  resolve: { fullySpecified: false },
};
