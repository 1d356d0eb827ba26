import { type Option, Select } from "../components/controls.tsx";
import { type Route, setQuery } from "../route.ts";

interface MenuProps {
  readonly label: string;
  /** Its key in the address. */
  readonly name: string;
  readonly query: Route["query"];
  readonly options: readonly Option[];
}

/** A filter that lives in the address. */
export function Menu({ label, name, query, options }: MenuProps) {
  return (
    <Select
      label={label}
      value={query[name]}
      options={[["", "All"], ...options]}
      onChange={(value) => setQuery({ [name]: value })}
    />
  );
}
