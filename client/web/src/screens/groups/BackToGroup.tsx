import { Button } from "../../ui/Button";

export function BackToGroup({ id, name }: { id: string; name: string }) {
  return (
    <Button look="quiet compact back-to-group" icon="back" href={`/g/${id}`}>
      <bdi>{name}</bdi>
    </Button>
  );
}
