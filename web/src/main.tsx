import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/figures.css";
import "./styles/tables.css";
import "./styles/pickers.css";
import "./styles/pivot.css";
import "./styles/transcript.css";

const page = document.getElementById("page");
if (page) render(<App />, page);
