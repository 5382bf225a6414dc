<script>
  import Card from "../Card.svelte";
</script>

<main>
  <h1>Shop</h1>
  <Card name="Tea" />
</main>
